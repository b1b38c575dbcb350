"""A climb being played: each step goes through the rules, then into the save, and only then to a screen."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import SystemRandom

from topout.climb.questions import last_attempt, outcome_of
from topout.settings import load_settings
from topout.storage import (
    SAVE_SUFFIX,
    Attempt,
    Branch,
    InUse,
    Replaced,
    Save,
    SavedStep,
    SaveFile,
    changes,
    free_path,
    load_whole,
    mark_behind,
    read_stream,
    read_text,
    recent_saves,
    refusals_about,
    refuse_taken,
)
from topout_rules import (
    Line,
    Question,
    Refusal,
    Scene,
    State,
    Step,
    Table,
    counted,
    parse,
    refusing_at,
    replace,
    split,
    start,
    verb_of,
)


class Session:
    """The whole climb is in memory as well as in its file, so nothing that happens to the file can lose it."""

    def __init__(self, save: Save) -> None:
        self.save = save
        self.now = save.current()
        self.pending = save.pending()
        """The step that is waiting for an answer. Performing it again asks the same question."""
        self.path: Path | None = None
        self.save_error = ""
        """Why steps are not reaching the disk, if they are meant to."""
        self._file: SaveFile | None = None
        self._notices: list[str] = []
        self._is_behind = False
        self._added: list[int] = []
        """The numbers of the steps that `all_or_nothing` would drop."""

    @classmethod
    def resume_with(cls, path: Path, attempt: Attempt) -> "Session":
        """Resume, and take a step. If that is refused, the save is let go again."""
        with ExitStack() as on_failure:
            session = on_failure.enter_context(closing(cls.resume(path)))
            session.take(attempt)
            on_failure.pop_all()
        return session

    @classmethod
    def unsaved(cls, scene: Scene, seed: int | None = None, after: Save | None = None) -> "Session":
        """`after` is the wall that the party has just left, in the same evening."""
        return cls(Save.new(start(scene, SystemRandom().randrange(2**32) if seed is None else seed), after))

    @classmethod
    def begin(
        cls, scene: Scene, seed: int | None = None, path: Path | None = None, after: Save | None = None
    ) -> "Session":
        if path:
            refuse_taken(path)
            with refusals_about(path):
                if not path.parent.is_dir():
                    raise Refusal("there is no such folder.")
        session = cls.unsaved(scene, seed, after)
        session._withhold_if_the_gm_does()
        session.start_saving(path)
        return session

    @classmethod
    def resume(cls, path: Path) -> "Session":
        """A save that can be read but not written goes on in a new file."""
        Save.open(path).close()  # Before any lock file appears beside something that is no save.
        try:
            (file, save), error = SaveFile.resume(path), ""
        except InUse:
            raise
        except Refusal as refusal:
            file, save, error = None, load_whole(path), str(refusal)
        session = cls(save)
        session._file = file
        session._withhold_if_the_gm_does()
        if file:
            session._go_on_in(file)
        else:
            session._go_on_elsewhere(error)
        return session

    @property
    def state(self) -> State:
        return self.now.state

    def do(self, line: str, selected: int | None = None, table_dice: bool = False) -> bool:
        """Carry out a line of the command language. False if it changed nothing."""
        verb, rest = verb_of(line)
        if not verb:
            return False
        if verb not in ("undo", "redo", "restore"):
            return self.take(self.read(line, selected, table_dice))
        if split(rest):
            raise Refusal(f"Write {verb} alone, once for each time.")
        if verb == "restore":
            self.restore()
            return True
        return self.travel(-1 if verb == "undo" else 1)

    def read(self, line: str, selected: int | None = None, table_dice: bool = False) -> Attempt:
        """Any line that makes a step, which is all but undo, redo and restore."""
        verb, rest = verb_of(line)
        if verb == "reroll":
            answers = Line(Table(self.state), rest, "reroll [ROLL…]").answers()
            return Attempt(last_attempt(self.save, self.now).command, answers, table_dice, "reroll", reroll=True)
        command, answers = parse(Table(self.state), line, selected)
        return Attempt(command, answers, table_dice, line.strip())

    def take(self, attempt: Attempt) -> bool:
        """Take a step. False if it changed nothing. A question is saved, and then raised."""
        try:
            return self.add(attempt, outcome_of(attempt, self.save, self.now))
        except Question:
            self.set_pending(attempt)
            raise

    def add(self, attempt: Attempt, step: Step) -> bool:
        """Save what came of an attempt. False if it changed nothing."""
        if not step.log and step.state == self.state:
            self.cancel_question()
            return False
        undone = self.save.last_step - self.now.number
        saved = SavedStep(self.now.number + 1, attempt.typed, step.state, step.log, self.now.log_end + len(step.log))
        self.save.change(change := changes.add_step(saved, attempt, self.save.basis))
        self._added.append(saved.number)
        self._write(change)
        self.now, self.pending = saved, None
        if undone:
            self._notices.append(f"{counted(undone, 'undone step')} set aside, not lost: type :restore to go back.")
        return True

    def set_pending(self, attempt: Attempt | None) -> None:
        if attempt != self.pending:
            self._change(changes.set_pending(attempt))
            self.pending = attempt

    def cancel_question(self) -> None:
        self.set_pending(None)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """After any exception, the climb and its save are as they were."""
        now, pending, branches, self._added = self.now, self.pending, self.save.branches(), []
        try:
            yield
        except Exception:
            back = [changes.drop_from(number) for number in self._added[:1]]
            back += [changes.restore(left.id, left.last_step) for left in self.save.branches() if left not in branches]
            if back or (self.save.current().number, self.save.pending()) != (now.number, pending):
                self.now, self.pending, self._notices = now, pending, []
                self._change(*back, changes.go_to(now.number), changes.set_pending(pending))
            raise

    def travel(self, steps: int) -> bool:
        """Undo (negative) or redo. False if there is no such step."""
        number = self.now.number + steps
        if not 0 <= number <= self.save.last_step:
            return False
        self._move(changes.go_to(number), self.save.step(number))
        return True

    def restore(self, branch: Branch | None = None) -> None:
        """Return to the end of the line of play last left, or of another of `save.branches()`."""
        branch = branch or self.last_branch()
        self.save.end_of(branch)
        self._move(changes.restore(branch.id, branch.last_step))
        self._notices.append(f"Restored to step {branch.last_step:,}. Restore again for the steps just left.")

    def last_branch(self) -> Branch:
        if not (branches := self.save.branches()):
            raise Refusal("No steps have been set aside, so there is nothing to restore.")
        return branches[0]

    def withhold_targets(self) -> None:
        """From the players, as of the present step. It is no step of its own."""
        if not self.state.hide_targets:
            self._write(*self._withhold_in_memory())

    def take_notices(self) -> list[str]:
        """What the GM must be told, since this was last called."""
        notices, self._notices = self._notices, []
        return notices

    def start_saving(self, path: Path | None = None) -> None:
        """Like `save_as`, but a disk that refuses does not stop the game."""
        try:
            self.save_as(path or recent_saves.new_save_path(self.state.title))
        except Refusal as refusal:
            self._go_on_elsewhere(str(refusal))

    def save_as(self, path: Path) -> None:
        """Copy the whole climb to a new file, and go on there."""
        self._go_on_in(SaveFile.create(path, self.save))

    def check_save(self) -> None:
        """Look at the file now, as every step does. Before quitting, call this and then read `save_error`."""
        self._write()

    def close(self) -> None:
        self.check_save()
        if self._file:
            self._file.close()
            self._file = None
        self.save.close()

    def _go_on_in(self, file: SaveFile) -> None:
        if self._file and self._file is not file:
            self._file.close()
        self._file, self.path, self.save_error, self._is_behind = file, file.path, "", False
        mark_behind(file.path, False)  # In place of whatever a crash left.
        try:
            recent_saves.remember(file.path)
        except Refusal as refusal:
            self._notices.append(
                f"This climb is saved in {file.path}, but resume, watch and share need its name. {refusal}"
            )

    def _move(self, change: changes.Write, to: SavedStep | None = None) -> None:
        """Only a new step can show targets that are withheld, so that no undo, redo or restore gives them away."""
        withheld = self.state.hide_targets
        self.save.change(change)
        self.now, self.pending = to or self.save.current(), None
        self._write(change, *(self._withhold_in_memory() if withheld else ()))

    def _withhold_if_the_gm_does(self) -> None:
        """Before the climb becomes the latest, which the players' screens follow."""
        if load_settings(only="hide_targets").hide_targets:
            self.withhold_targets()

    def _withhold_in_memory(self) -> list[changes.Write]:
        """Returns what the file needs."""
        if self.state.hide_targets:
            return []
        self.now = replace(self.now, state=replace(self.state, hide_targets=True))
        self.save.change(change := changes.set_state(self.now, self.save.basis))
        return [change]

    def _change(self, *new: changes.Write) -> None:
        for change in new:
            self.save.change(change)
        self._write(*new)

    def _write(self, *new: changes.Write) -> None:
        error = self.save_error
        if file := self._file:
            try:
                file.write(*new)
                error = self.save_error = ""
            except Refusal as refusal:
                error = str(refusal)
            except Replaced:
                replaced = f"Another program replaced {file.path.name} with a different copy, which was left as it is."
                self._go_on_elsewhere(replaced, beside=file.path)
                error = self.save_error
            if self._is_behind != bool(error):
                self._is_behind = bool(error)
                mark_behind(file.path, self._is_behind)
        if error:
            self._go_on_elsewhere(error)

    def _go_on_elsewhere(self, cause: str, beside: Path | None = None) -> None:
        """A climb that is not saved gets a new file as soon as one can be written: a console may close unannounced."""
        self.save_error = cause
        with suppress(Refusal):
            near = beside and free_path(beside.parent, f"{beside.stem[:40]} continued", SAVE_SUFFIX)
            self.save_as(near or recent_saves.new_save_path(self.state.title))
            self._notices.append(f"{cause} This climb goes on, whole, in {self.path}.")


def run_script(scene: Scene, script: str, seed: int | None, save: Path | None) -> Session:
    """The save is written only once the whole script has been accepted."""
    if save:
        refuse_taken(save)
    session = Session.unsaved(scene, seed)
    if script == "-":
        with refusals_about(name := "standard input"):
            source = read_stream(sys.stdin.buffer)
    else:
        name, source = script, read_text(Path(script))
    for number, line in enumerate(source.split("\n"), 1):
        with refusing_at(f"{name}, line {number}"):
            session.do(line)
    if save:
        session.save.write_to(save)
    return session
