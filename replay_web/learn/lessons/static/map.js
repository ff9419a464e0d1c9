/** The course map names terms that its reader has yet to learn, so they get their pinyin. */
import { keepPinyin } from "./prose.js";

for (const part of document.querySelectorAll(".course-head, .stops")) keepPinyin(part);
