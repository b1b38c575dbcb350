// A QR code over the picture, from which phones join.

import { byId, fill, html, path, svg } from "./dom.js";

/** @import { Invitation } from "#view" */

const ALONE = "Only the GM's computer can open this page. The GM can open it to the local network, in the share dialog.";
const [button, panel] = [byId("invite"), byId("invitation")];

export function offerInvitation() {
  button.addEventListener("click", () => {
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", String(!panel.hidden));
    if (panel.hidden) return;
    fill(panel);
    fetchInvitations().then(
      (invitations) => show(invitations, 0),
      () => fill(panel, html("p", {}, "The GM's computer does not answer.")),
    );
  });
}

async function fetchInvitations() {
  /** @type {unknown} */
  const sent = await (await fetch("invitations")).json();
  return /** @type {Invitation[]} */ (sent);
}

/**
 * @param {Invitation[]} invitations
 * @param {number} index
 */
function show(invitations, index) {
  if (!invitations.length) return fill(panel, html("p", {}, ALONE));
  const { address, modules } = invitations[index];
  const dark = modules.flatMap((row, y) => [...row].map((module, x) => (module === "#" ? `M${x} ${y}h1v1h-1z` : "")));
  const another = html("button", {}, `Try another address (${index + 1} of ${invitations.length})`);
  another.addEventListener("click", () => show(invitations, (index + 1) % invitations.length));
  fill(
    panel,
    html("h2", {}, "Scan to join"),
    svg("svg", { viewBox: `0 0 ${modules.length} ${modules.length}`, "aria-hidden": true }, path("", dark.join(""))),
    html("p", {}, address),
    invitations.length > 1 && another,
  );
}
