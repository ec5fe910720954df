// Typed requests and answers on a link to an engine.
import type { Link } from "./connect";
import { type Attachments, type Body, pack, unpack } from "./envelope";
import type { Failure, Requests } from "./protocol";

/** A part of an answer, with the body that its Spans point into. */
export type WithBody<T> = T & { body: Body };

export type Fields<Type extends keyof Requests> = Requests[Type][0];
export type Result<Type extends keyof Requests> = WithBody<Requests[Type][1]>;

/** The engine refused a request, and is unharmed. */
export class EngineError extends Error {
  readonly missingFile: string | undefined;

  constructor(failure: Failure) {
    super(failure.message);
    this.missingFile = failure.missingFile;
  }
}

/** The engine is gone, and will answer nothing more. */
export class EngineLost extends Error {}

interface Answer {
  id: number;
  result?: object;
  error?: Failure;
}

interface Waiting {
  resolve(result: object): void;
  reject(error: Error): void;
}

export class Client {
  /** Called if the engine goes away by itself. */
  onlost: (reason: string) => void = () => undefined;

  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;
  private ended: EngineLost | null = null;

  constructor(private readonly link: Link) {
    link.onmessage = (message) => this.receive(message);
    link.onclose = (reason) => {
      if (this.ended) return;
      this.end(reason);
      this.onlost(reason);
    };
  }

  /** Rejects with an EngineError or EngineLost. */
  ask<Type extends keyof Requests>(
    type: Type,
    fields: Fields<Type>,
    attachments?: Attachments,
  ): Promise<Result<Type>> {
    if (this.ended) return Promise.reject(this.ended);
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { resolve, reject });
      this.link.send(pack({ ...fields, id, type }, attachments));
    });
  }

  close(): void {
    this.end("The engine was closed.");
    this.link.close();
  }

  private receive(message: ArrayBuffer): void {
    const { header, body } = unpack(message);
    const { id, result, error } = header as Answer;
    const waiting = this.waiting.get(id);
    this.waiting.delete(id);
    if (error) waiting?.reject(new EngineError(error));
    else waiting?.resolve({ ...result, body });
  }

  private end(reason: string): void {
    this.ended ??= new EngineLost(reason);
    for (const waiting of this.waiting.values()) waiting.reject(this.ended);
    this.waiting.clear();
  }
}
