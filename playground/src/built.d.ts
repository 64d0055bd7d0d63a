// What the build supplies.

declare const WORKER_SOURCE: string;

declare module "turnwise-wasm" {
  export function initSync(options: { module: BufferSource }): void;
  export class Playground {
    ask(request: string): string;
  }
}
