// The types that the package's own scripts share.

import type { Assets } from "./assets.js";
import type { ApiReply, Refusal, Rule } from "./built/api.js";

/** What differs between Node and a browser. */
export interface Platform {
  assets: Assets;
  spawn(receive: (message: WorkerMessage) => void): PlatformWorker;
}

export interface PlatformWorker {
  postMessage(order: Order): void;
  terminate(): unknown;
  /** In Node, keeps the process alive. */
  ref?(): void;
  /** In Node, lets the process end. */
  unref?(): void;
}

/** `Manner` in src/lib.rs. */
export type Manner = "reporting" | "quiet" | "stopped";

export interface CoreSettings {
  hashBytes: number;
  seed?: bigint;
}

/** A request for a worker, with all that a new worker needs to start. */
export interface Order {
  module: WebAssembly.Module;
  settings: CoreSettings;
  /** The weights that the worker has said it needs. */
  weights?: Uint8Array;
  /** An `ApiRequest` as JSON. */
  request: string;
  manner: Manner;
}

export type WorkerMessage =
  /** An `ApiEvent` as JSON, and the words of a refusal. */
  | { event: string; refusal?: string }
  /** The order must be sent again, with the weights of this rule. */
  | { needs: Rule }
  /** The worker is of no further use. */
  | { fault: string };

/** The reply to a request, or its refusal with the words for it. */
export type JobEnd = { done: ApiReply } | { refused: Refusal; message: string };

/** A request in a lane. */
export interface Job {
  request: string;
  manner: Manner;
  progress?(news: ApiReply): void;
  resolve(end: JobEnd): void;
  reject(reason: unknown): void;
}
