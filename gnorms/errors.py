"""Errors whose message is written for the user, and shown without a traceback."""

import errno
import os


class GnormsError(Exception):
    """A failure that its message explains in full."""


class InputError(GnormsError):
    """The settings or the input are wrong. The message names the place and the remedy."""


class SettingsError(InputError):
    """The same, with a message that quotes nothing from the user's files of posts."""


class UnreachableError(InputError):
    """An object store did not answer, so trying again may help."""


class BusyError(GnormsError):
    """Another run has the study."""


class CheckError(GnormsError):
    """A stage's output failed a quality check, so the run stopped."""


class UnsupportedError(GnormsError):
    """The data cannot give an estimate or a table. The message, which says why, takes its place."""


def is_out_of_space(error: BaseException) -> bool:
    """Each library has its own exception for it, but all repeat the system's words."""
    return any(
        os.strerror(code) in str(error) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    )
