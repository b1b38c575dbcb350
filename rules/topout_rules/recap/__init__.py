"""A climb retold in a few paragraphs, however long it took: what a GM pastes into campaign notes.

It is in the present tense, as are the stunts, events and endings that it quotes in the table's own words.
"""

from topout_rules.recap.telling import Recap as Recap, recap as recap
