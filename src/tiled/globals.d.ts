// Declares the globals that Tiled gives a script but that its published type declarations lack.
declare const FileInfo: FileInfo;

declare class XMLHttpRequest {
  readonly status: number;
  readonly responseText: string;
  open(method: string, url: string, isAsync: boolean): void;
  setRequestHeader(name: string, value: string): void;
  getResponseHeader(name: string): string | null;
  send(body: string): void;
}
