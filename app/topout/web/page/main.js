// The players' page, following a live climb.

import { connect } from "./connection.js";
import { offerInvitation } from "./invitation.js";
import { play, showScene, showSeating, showWarning } from "./scenes.js";
import { offerSeats, showSeats } from "./seats/seats.js";

offerInvitation();
offerSeats(play);
connect(showScene, showWarning, (seating) => {
  showSeats(seating);
  showSeating(seating);
});
// Without this, too-old.js says that the browser cannot show the page.
document.body.classList.add("started");
