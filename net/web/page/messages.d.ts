// The JSON messages between the page and its host. messages.py says what each one means.

export type ToHost = Hello | { type: "resize"; columns: number; rows: number } | { type: "ping" };

export type Hello = {
  type: "hello";
  invite: string;
  columns: number;
  rows: number;
  plain: boolean;
  touch: boolean;
  seat: string;
  name: string;
  path: string;
};

export type FromHost =
  | Field
  | { type: "nofield" }
  | { type: "seat"; token: string; name: string }
  | { type: "status"; text: string }
  | { type: "end"; reason: string; retry: boolean }
  | { type: "ping" };

export type Field = {
  type: "field";
  x: number;
  y: number;
  before: string;
  room: number;
  digits: boolean;
  default: string;
};
