// What scripts/build.js makes of imports that are not TypeScript.

declare module "*.css";

/** The module, bundled by itself: for workers. */
declare module "*?source" {
  const script: string;
  export default script;
}

declare module "*.glsl" {
  const text: string;
  export default text;
}

/** The pictures in a folder, by file name. */
declare module "*?folder" {
  const dataUrls: Partial<Record<string, string>>;
  export default dataUrls;
}

/** The part of it that is used; it has no types of its own. */
declare module "jsfive" {
  export interface Dataset {
    shape: number[];
    /** Flat, in C order. */
    value: (number | string)[];
    attrs: Record<string, string | number | (string | number)[] | undefined>;
  }
  export class File {
    constructor(bytes: ArrayBuffer, name: string);
    keys: string[];
    attrs: Dataset["attrs"];
    get(key: string): Dataset;
  }
}
