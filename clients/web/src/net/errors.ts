/** Why a connection ended, or never began. A server may give names of its own. */
export type CloseReason =
  // Found on this side.
  | "unreachable" // nothing answered, or the server turned away this page's origin, or was full
  | "unsupported" // this runtime has no such transport
  | "unsafe_address" // the token would travel in the clear
  | "invalid"
  | "lost" // the connection broke, with no reason given
  // Given by either side.
  | "closed"
  | "timeout"
  | "malformed"
  | "too_large"
  | "version_mismatch"
  | "events_full"
  // Given by the server.
  | "unauthorized"
  | "banned"
  | "kicked"
  | "replaced"
  | "shutdown"
  | "hello_required"
  | "rate_limited"
  | "too_slow"
  | "not_saved"
  | (string & {});

/** The end of a connection, or the failure to make one. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";
  readonly code: CloseReason;

  constructor(code: CloseReason, detail: string, options?: ErrorOptions) {
    super(`${code}: ${detail}`, options);
    this.code = code;
  }
}

/** Anything but a snake_case name counts as `closed`, so that a server's text goes no further. */
export function closedByServer(reason: string): ConnectionError {
  return new ConnectionError(/^[a-z_]{1,32}$/.test(reason) ? reason : "closed", "the server hung up");
}

/** For a failure that the runtime gives no name to. */
export function broken(url: URL, wasOpen: boolean, cause: unknown): ConnectionError {
  if (wasOpen) return new ConnectionError("lost", `the connection to ${url.origin} broke`, { cause });
  const causes = "no server is there, it is full, its certificate is not trusted, or it does not list this page's origin";
  return new ConnectionError("unreachable", `cannot connect to ${url.origin}: ${causes}`, { cause });
}
