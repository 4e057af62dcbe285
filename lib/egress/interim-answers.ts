const [ZERO, ONE, TWO, CR, LF] = [0x30, 0x31, 0x32, 0x0d, 0x0a];
const STATUS_OFFSET = "HTTP/1.1 ".length;

/**
 * Follows the 1xx heads that may come before a request's real answer. undici passes over all of them but an unasked
 * `100 Continue`, which some servers send and RFC 9110 (15.2) says to ignore. So this turns each 100 into a 102.
 */
export class InterimAnswers {
  /** The receiver answered 101, after which nothing it says is HTTP. */
  switchedProtocol = false;
  private over = false;
  private offset = 0;
  private isTenSomething = false;
  private isAtLineStart = false;

  /** Takes what the socket gave, in pieces of any size, before the parser sees it. */
  pass(chunk: Buffer): void {
    for (let index = 0; index < chunk.length && !this.over; index++) {
      const byte = chunk[index];
      const digit = this.offset++ - STATUS_OFFSET;
      if (digit === 0) this.over = byte !== ONE;
      else if (digit === 1) this.isTenSomething = byte === ZERO;
      else if (digit === 2 && this.isTenSomething && byte === ZERO) chunk[index] = TWO;
      else if (digit === 2 && this.isTenSomething && byte === ONE) this.over = this.switchedProtocol = true;
      else if (byte === LF && this.isAtLineStart) this.offset = 0;
      if (byte !== CR) this.isAtLineStart = byte === LF;
    }
  }
}
