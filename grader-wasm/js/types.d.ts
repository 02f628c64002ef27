/** A file in memory. Its content may be gzipped. */
export interface File {
  /** The name that messages and the report use. Folders in it are dropped. */
  name: string;
  bytes: Uint8Array | ArrayBuffer | string;
}

/** A `THREE.Object3D`, such as a `Group`, of the caller's own copy of Three.js. */
export interface Object3D {
  readonly isObject3D: true;
  name: string;
}

/** One grading job. The lane follows from the submission. */
export interface Request {
  /** The work to grade. */
  submission: File | Object3D;
  /** The answer key. Without one, only the checks that need no key run. */
  reference?: File;
  /** Part files, or a ZIP archive of them. */
  kit?: File | File[];
  /** The name of a built-in task, a task file, or a task file followed by its key. */
  task?: string | File | File[];
  /** Which meshes of an object are which parts of its task. */
  bindings?: File;
  /** The vision model, from `loadSight`. Without it, an object's `likeness` and its unnamed parts are unverified. */
  sight?: Sight;
  /** What a vision model or a judge said of this object before, as `render(request, "answers")` gives it. */
  answers?: File;
  /** A person's yes or no to an object's questions, by the id of the check that asks. */
  replies?: Record<string, boolean>;
  /** MARB's assembly spec, which gives its gates their expected counts. */
  spec?: File;
  /** `marb` computes only the published scores, whose gates then decide the verdict. */
  profile?: "exact" | "marb";
}

/** The vision model. */
export interface Sight {
  /** For each text, the log-odds that it is the caption of 224 rows of 224 RGB pixels. */
  logits(pixels: Uint8Array, texts: string[]): Float32Array;
}

export type Lane = "assembly" | "house" | "object";
export type Verdict = "pass" | "fail" | "unverified";
export type Format = "json" | "text" | "markdown" | "junit" | "html";
export type Point = [x: number, y: number, z: number];

/** One question asked of a submission, and the answer. */
export interface Check {
  id: string;
  verdict: Verdict;
  summary: string;
  /** Whether it waits for an eye. The summary is then the question. */
  question?: boolean;
}

/** One thing that is wrong, and where. */
export interface Finding {
  check: string;
  severity: "error" | "unverified" | "warning";
  message: string;
  parts: { side: "submission" | "reference"; index: number; name: string; centre: Point }[];
  measured?: number;
  limit?: number;
  unit?: string;
  at?: Point;
  help?: string;
  /** A turn about a point and then a move, which put these submitted parts in their places. */
  fix?: { parts: number[]; turn_deg: number; axis: Point; through: Point; move_mm: Point };
  id?: string;
  /** The `id` of the finding that this one follows from. */
  cause?: string;
}

/** The command line's JSON report. */
export interface Report {
  schema: "plumbline.report/1";
  lane: Lane;
  verdict: Verdict;
  inputs: Record<string, any>;
  checks: Check[];
  findings: Finding[];
  notes?: string[];
  metrics?: Record<string, any>;
  marb_v0_9?: Record<string, any>;
  marb_a_v0_1?: Record<string, any>;
}

/** The solids of a STEP file, in world millimetres. */
export interface Inspection {
  solids: { name: string; bbox: [...Point, ...Point]; volume: number; area: number; centroid: Point }[];
  unverified: unknown[];
}

/** Grades a submission. Work that is wrong gives a report; input that cannot be read throws an `Error`. */
export function grade(request: Request): Promise<Report>;

/** Grades a submission and gives the report as `plumbline grade --format` writes it. */
export function render(request: Request, format: Format | "answers"): Promise<string>;

/** How `picture` draws. */
export interface PictureOptions {
  /** In pixels; 1200 by default. */
  width?: number;
  /** In pixels; 900 by default. */
  height?: number;
  /** Whether to mark what is wrong. */
  findings?: boolean;
}

/** Draws a submission as `plumbline render` does, and gives a PNG file. */
export function picture(request: Request, options?: PictureOptions): Promise<Uint8Array>;

/** Lists and measures the solids of a STEP file. */
export function inspect(file: File): Promise<Inspection>;

/** The built-in tasks. */
export function tasks(): Promise<{ name: string; lane?: Lane; title?: string; key_file?: string }[]>;

/**
 * Loads the vision model from `model.safetensors` (813 MB) and `tokenizer.json` of google/siglip-base-patch16-224. It
 * downloads neither. Load it once: the weights stay in memory.
 */
export function loadSight(files: { weights: File; tokenizer: File }): Promise<Sight>;
