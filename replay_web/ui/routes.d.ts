/** The types of `api()` in static/api.js, worked out from the generated openapi.d.ts. */
import type { paths } from "./openapi.js";

/** Every operation, by a name such as "PUT /pads/{pad_id}". */
type Operations = {
  [
    Each in {
      [Path in keyof paths]: { [Verb in keyof paths[Path]]: [Verb, Path, paths[Path][Verb]] }[keyof paths[Path]];
    }[keyof paths] as Each extends [infer Verb extends string, `/api/v1${infer Path}`, { responses: object }]
      ? `${Uppercase<Verb>} ${Path}`
      : never
  ]: Each extends [unknown, unknown, infer Operation] ? Operation : never;
};

export type Route = keyof Operations;

/** Files are sent as they are, whatever they hold. */
type Sent<Content> = Content extends { "application/json": infer Json }
  ? Json | Blob
  : Content extends { "multipart/form-data": unknown }
    ? FormData
    : Blob;

type PathParts<Operation> = Operation extends { parameters: { path: infer Parts } } ? Parts : unknown;
type Query<Operation> = Operation extends { parameters: infer Where } ? Pick<Where, keyof Where & "query"> : unknown;
type Body<Operation> = Operation extends { requestBody: { content: infer Content } }
  ? {} extends Sent<Content>
    ? { body?: Sent<Content> }
    : { body: Sent<Content> }
  : { body?: never };

/** Told what share of an upload has been sent, from 0 to 1. */
export type OnProgress = (share: number) => void;

export type Given<Called extends Route> = PathParts<Operations[Called]> &
  Query<Operations[Called]> &
  Body<Operations[Called]> & { onprogress?: OnProgress; signal?: AbortSignal };

/** Nothing need be given to a route that requires nothing. */
export type Arguments<Called extends Route> = {} extends Given<Called> ? [Given<Called>?] : [Given<Called>];

type Read<Response> = Response extends { content: { "application/json": infer Json } } ? Json : null;

export type Answer<Called extends Route> = Operations[Called] extends { responses: infer Responses }
  ? Read<Responses[Exclude<keyof Responses, "default">]>
  : never;
