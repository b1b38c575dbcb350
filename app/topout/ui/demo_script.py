"""What the demo presses and says, and how many seconds it then waits."""

SCENE, SEED = "gull-stair", 1

SCRIPT = (
    ("", "Topout runs a climbing scene. Any key takes over; q quits.", 2.2),
    ("space", "The app rolls the next check.", 1.4),
    ("1 7 enter", "Or type a player's own total.", 1.4),
    ("]", "Make the rock steeper: the TN and the odds follow.", 1.8),
    ("5 enter", "A failure costs exertion. Out of time, Kioni is clinging.", 2.2),
    ("a", "One key rolls the rest of the party's round.", 1.8),
    ("5 5 enter", "Close the round with a d100: a hazard!", 2.4),
    ("a a a", "Onward, round by round.", 1.2),
    ("s 4 space 5 enter", "Struck for 4, with a hold check of 5: a fall!", 2.6),
    ("u", "Undo is unlimited, and every step is saved.", 1.8),
    ("a a a a a a a a", "On to the top.", 1.0),
    ("", "Everyone is up. Any key takes over; q quits.", 3.0),
)
