/** At the end of a drawn game, what each seat was waiting for. */
import { find } from "../../../ui/static/dom.js";
import { finalWaits } from "../../../ui/static/final_waits.js";
import { lastStep, onChange, timeline } from "./replay.js";

if (timeline.final_hands) {
  const panel = finalWaits(timeline.final_hands, timeline);
  find(".viewer-dock").prepend(panel);
  onChange(({ step }) => (panel.hidden = step !== lastStep));
}
