/** The server's refusal of an edit, for the teacher. */
import { t } from "../../../ui/static/words.js";

/**
 * A lesson that the server cannot read is refused by the path of a field, which no form shows.
 * @param {import("../../../ui/static/api.js").ApiError} error
 */
export const refusalOf = (error) =>
  error.code === "unreadable" ? t("Something that you just entered is too long or too large. Undo it.") : error.message;
