// The line under a button of the account page that says how its request is going.

import { codeOf } from "../../net/account-api.js";
import { identity } from "../../net/identity.js";
import { h, setText } from "../../ui/dom.js";
import { causeOf } from "../../ui/notice.js";

export class StatusLine {
  element = h("p", { class: "status-line", role: "status" });

  /** @param {string} text */
  say(text, isProblem = false) {
    setText(this.element, text);
    this.element.classList.toggle("problem", isProblem);
  }

  /**
   * @param {unknown} failure
   * @param {string} token That the request carried. If it was refused, every tab learns of that.
   */
  fail(failure, token) {
    this.say(causeOf(failure), true);
    identity.noteRefusal(token, codeOf(failure));
  }
}
