/** The course map. */
import { reloadPage } from "../../../ui/static/taps.js";
import { keepPinyin } from "./prose.js";
import { sendUnsent } from "./unsent.js";

// It names terms that its reader has yet to learn.
for (const part of document.querySelectorAll(".course-head, .stops")) keepPinyin(part);

// Its counts leave out what was done without a connection.
if (await sendUnsent()) reloadPage();
