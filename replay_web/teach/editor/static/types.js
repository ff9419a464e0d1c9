/** The generated types of a lesson, narrowed to what the editor holds. */

/** @import { Lesson as LessonFile, Move, Text } from "openapi" */

/**
 * A file may leave out any field that has a default, but the server writes a draft out in full.
 * Only a move still leaves out its empty fields.
 * @template Value
 * @typedef {Value extends Move ? Value : Value extends object ? {[Key in keyof Value]-?: InFull<Value[Key]>} : Value} InFull
 */
/** @typedef {InFull<LessonFile>} Lesson Its `records` and `pictures` are empty. */
/** @typedef {Lesson["steps"][number]} Step */
/** @typedef {InFull<Text>} Words */
export {};
