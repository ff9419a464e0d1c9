/** Who deals next and who pays: the fields that the `match_fields` macro renders. */
import { find } from "./dom.js";

/** @typedef {Pick<import("openapi").TableState, "dealing" | "losers_pay" | "extra" | "discarder_pays">} Match */

/** @type {(within: ParentNode, name: string) => HTMLSelectElement} */
const select = (within, name) => find(`.match-fields [name=${name}]`, HTMLSelectElement, within);

/** @param {ParentNode} within */
const losersPay = (within) => find(".match-fields [name=losers_pay]", HTMLInputElement, within);

/**
 * The options as chosen, ready to send.
 * @param {ParentNode} within
 */
export function readMatch(within) {
  return /** @type {Match} */ ({
    dealing: select(within, "dealing").value,
    losers_pay: losersPay(within).checked,
    extra: Number(select(within, "extra").value),
    discarder_pays: select(within, "discarder_pays").value,
  });
}

/**
 * @param {ParentNode} within
 * @param {Match} options
 */
export function writeMatch(within, { dealing, losers_pay, extra, discarder_pays }) {
  for (const [name, value] of Object.entries({ dealing, extra, discarder_pays })) {
    const field = select(within, name);
    field.value = String(value);
    // A way that is not offered is shown on what has it already.
    for (const option of field.selectedOptions) option.hidden = option.disabled = false;
  }
  losersPay(within).checked = losers_pay;
}
