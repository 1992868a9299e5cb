// What server/net/page.cpp puts before the text of client/web/service-worker.js.
declare const COPY: {
  version: string;
  policy: string;
  files: Map<string, { type: string; text: string }>;
};
