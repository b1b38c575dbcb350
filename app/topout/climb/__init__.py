"""A climb being played or played back, with no screen in it."""

from topout.climb.controller import Controller as Controller, Update as Update
from topout.climb.desk import Desk as Desk, Overtaken as Overtaken
from topout.climb.intents import (
    GM as GM,
    Cancel as Cancel,
    Intent as Intent,
    Next as Next,
    Perform as Perform,
    Redo as Redo,
    Reply as Reply,
    Restore as Restore,
    Take as Take,
    TypedLine as TypedLine,
    Undo as Undo,
    Warned as Warned,
)
from topout.climb.questions import Answers as Answers, OpenQuestion as OpenQuestion
from topout.climb.session import Session as Session, run_script as run_script
