/** On a new device, or after a journey, today's cards were counted for the wrong day. Count them again. */
import { reloadPage } from "../../../ui/static/taps.js";
import { noteTimeZone } from "./time_zone.js";

if (noteTimeZone()) reloadPage();
