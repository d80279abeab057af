"""Files that people send."""

from pathlib import PureWindowsPath

from fastapi import HTTPException, UploadFile
from starlette.formparsers import MultiPartParser

from documents.errors import InputError
from documents.limits import FILE_BYTES
from documents.snapshot import Part
from monitor.web.view import View

# An upload to the checker is promised never to reach the disk.
MultiPartParser.spool_max_size = 2 * FILE_BYTES


def given_file(view: View, file: UploadFile | None, text: str = "") -> Part:
    """The file if one was chosen, else the pasted text."""
    if file and file.filename:
        body = file.file.read()
        if len(body) > view.app_state.options.upload_limit_mb * 10**6:
            raise HTTPException(413)
        return Part(PureWindowsPath(file.filename).name, body)
    if not text.strip():
        raise InputError(view.say("No file or text was given."))
    return Part("text", text.encode(), {"content-type": "text/plain; charset=utf-8"})
