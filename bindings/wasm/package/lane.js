// A worker, and the requests that wait for it.

/** @import { ApiEvent, ApiReply, Refusal, Rule } from "./built/api.js" */
/** @import { CoreSettings, Job, JobEnd, Platform, PlatformWorker, WorkerMessage } from "./internal.js" */

export class RefusalError extends Error {
  name = "RefusalError";

  /**
   * @param {string} message
   * @param {Refusal} refusal
   */
  constructor(message, refusal) {
    super(message);
    this.refusal = refusal;
  }
}

/** Answers requests in the order of their coming, on one worker that starts with the first. */
export class Lane {
  #platform;
  #settings;
  #interrupts;
  /** @type {PlatformWorker | undefined} */
  #worker;
  /**
   * The worker has the first.
   * @type {Job[]}
   */
  #jobs = [];

  /**
   * @param {Platform} platform
   * @param {CoreSettings} settings
   * @param {{ interrupts: boolean }} options Whether giving up a request also ends the work on it.
   *   A busy worker reads no messages, so that takes a new worker.
   */
  constructor(platform, settings, { interrupts }) {
    this.#platform = platform;
    this.#settings = settings;
    this.#interrupts = interrupts;
  }

  /**
   * The reply to a request. Once one of `signals` is aborted, it fails with that one's reason.
   * @param {Omit<Job, "resolve" | "reject">} work
   * @param {(AbortSignal | undefined)[]} signals
   * @returns {Promise<ApiReply>}
   */
  async ask(work, signals) {
    for (const signal of signals) signal?.throwIfAborted();
    let giveUp = () => {};
    try {
      /** @type {JobEnd} */
      const end = await new Promise((resolve, reject) => {
        const job = { ...work, resolve, reject };
        giveUp = () => this.#giveUp(job, signals.find((signal) => signal?.aborted)?.reason);
        for (const signal of signals) signal?.addEventListener("abort", giveUp);
        if (this.#jobs.push(job) === 1) this.#send(job);
      });
      // An error that is made here, and not as the message arrives, has the caller in its stack.
      if ("refused" in end) throw new RefusalError(end.message, end.refused);
      return end.done;
    } finally {
      for (const signal of signals) signal?.removeEventListener("abort", giveUp);
    }
  }

  /**
   * Ends the worker, and fails every request.
   * @param {Error} reason
   */
  close(reason) {
    for (const job of this.#jobs.splice(0)) job.reject(reason);
    this.#endWorker();
  }

  /**
   * @param {Job} job
   * @param {Rule} [rule] Whose weights go with it.
   */
  async #send(job, rule) {
    try {
      const worker = (this.#worker ??= this.#spawn());
      worker.ref?.();
      const module = await this.#platform.assets.module();
      const weights = rule && (await this.#platform.assets.weights(rule));
      const { request, manner } = job;
      if (job === this.#jobs[0]) {
        worker.postMessage({ module, settings: this.#settings, weights, request, manner });
      }
    } catch (error) {
      job.reject(error);
      if (job === this.#jobs[0]) this.#next();
    }
  }

  #spawn() {
    const worker = this.#platform.spawn((message) => {
      if (worker === this.#worker) this.#receive(message);
    });
    return worker;
  }

  /** @param {WorkerMessage} message */
  #receive(message) {
    const [job] = this.#jobs;
    if ("fault" in message) {
      job?.reject(new Error(`the engine's worker has failed: ${message.fault}`));
      this.#endWorker();
      return this.#next();
    }
    if ("needs" in message) return void this.#send(job, message.needs);

    /** @type {ApiEvent} */
    const event = JSON.parse(message.event);
    if ("progress" in event) return this.#report(job, event.progress);
    job.resolve("done" in event ? event : { ...event, message: String(message.refusal) });
    this.#next();
  }

  /**
   * @param {Job} job
   * @param {ApiReply} news
   */
  #report(job, news) {
    try {
      job.progress?.(news);
    } catch (error) {
      this.#giveUp(job, error);
    }
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #giveUp(job, reason) {
    job.reject(reason);
    const place = this.#jobs.indexOf(job);
    if (place > 0) {
      this.#jobs.splice(place, 1);
    } else if (place === 0 && this.#interrupts) {
      this.#endWorker();
      this.#next();
    }
  }

  #next() {
    this.#jobs.shift();
    if (this.#jobs.length > 0) this.#send(this.#jobs[0]);
    else this.#worker?.unref?.();
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
