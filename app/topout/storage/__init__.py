"""Everything that Topout keeps on disk."""

from topout.storage.draft import Draft as Draft
from topout.storage.files import (
    MEGABYTE as MEGABYTE,
    SAVE_SUFFIX as SAVE_SUFFIX,
    data_folder as data_folder,
    free_path as free_path,
    make_folder as make_folder,
    read_as as read_as,
    read_stream as read_stream,
    read_text as read_text,
    refusals_about as refusals_about,
    refuse_taken as refuse_taken,
    typed_path as typed_path,
    whole_file as whole_file,
    write_text as write_text,
)
from topout.storage.games import (
    SHIPPED as SHIPPED,
    copy_game as copy_game,
    game_file_meant as game_file_meant,
    game_files as game_files,
    game_in as game_in,
)
from topout.storage.parties import (
    find_party as find_party,
    links_near as links_near,
    links_to as links_to,
    load_party as load_party,
    party_called as party_called,
    party_file as party_file,
    party_named_in as party_named_in,
    rules_in as rules_in,
    same_place as same_place,
    saved as saved,
    title_in as title_in,
    unused_paths as unused_paths,
    version_for as version_for,
    version_title as version_title,
)
from topout.storage.recent_saves import latest as latest
from topout.storage.records import Attempt as Attempt, Branch as Branch, SavedStep as SavedStep
from topout.storage.recovery import (
    RecoveryFile as RecoveryFile,
    Unsaved as Unsaved,
    deleted_files as deleted_files,
    left_unsaved as left_unsaved,
)
from topout.storage.save import EVERYTHING as EVERYTHING, LogFilter as LogFilter, Save as Save
from topout.storage.save_file import (
    InUse as InUse,
    Replaced as Replaced,
    SaveFile as SaveFile,
    SaveFollower as SaveFollower,
    is_behind as is_behind,
    load_whole as load_whole,
    mark_behind as mark_behind,
    retitle as retitle,
)
from topout.storage.scenes import (
    SAMPLES as SAMPLES,
    can_be_kept as can_be_kept,
    check_scene_target as check_scene_target,
    draft_in as draft_in,
    find_scene as find_scene,
    is_a_sample as is_a_sample,
    keep_improvised as keep_improvised,
    keeps_its_party as keeps_its_party,
    load_scene as load_scene,
    new_path as new_path,
    party_name as party_name,
    put_by_improvised as put_by_improvised,
    save_party as save_party,
    scene_in as scene_in,
    scene_lent as scene_lent,
    scenes_of as scenes_of,
    write_scene_or_party as write_scene_or_party,
)
