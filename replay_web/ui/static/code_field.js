/** Changes a code's field from the keypad of digits to the whole keyboard, for an older code. */
import { find } from "./dom.js";

for (const field of document.querySelectorAll(".code-field")) {
  const input = find("input", HTMLInputElement, field);
  const button = find(".code-letters", HTMLElement, field);
  const allowLetters = () => {
    input.inputMode = "text";
    button.hidden = true;
  };
  if (/[a-z]/i.test(input.value)) allowLetters();
  button.addEventListener("click", () => {
    // A phone changes its keyboard only when the field is entered anew.
    input.blur();
    allowLetters();
    input.focus();
  });
}
