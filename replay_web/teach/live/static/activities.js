/** The activities that draw their own screens, in place of a lesson's steps. */
import { phoneDeal } from "./deal_phone.js";
import { projectedDeal } from "./deal_projector.js";
import { missedButton } from "./missed.js";

/** @import { PhoneState, ProjectorState } from "openapi" */
/**
 * What fills a screen once its activity has left the lobby. `update` is called with each later state.
 * @template State
 * @typedef {(container: HTMLElement, state: State) => {update(state: State): void, close(): void}} MakeView
 */

/** By kind of activity. @type {Record<string, MakeView<ProjectorState> | undefined>} */
export const projectorViews = { deal: projectedDeal };

/** @type {Record<string, MakeView<PhoneState> | undefined>} */
export const phoneViews = { deal: phoneDeal };

/**
 * More buttons for the projector, once an activity is over.
 * @param {ProjectorState} state
 * @returns {HTMLElement[]}
 */
export const endingActions = ({ id, may_set_missed }) => (may_set_missed ? [missedButton(id)] : []);
