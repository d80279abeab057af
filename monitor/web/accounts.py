"""Users, their passwords, and the tokens that stand for them. Only hashes are stored."""

import hashlib
import re
import secrets
import unicodedata
from datetime import timedelta
from functools import cache
from typing import Any, Literal, NamedTuple, get_args

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Connection, delete, func, insert, or_, select, update

from db import tables as t
from db.engine import add_if_new
from documents.errors import InputError
from documents.messages import Message
from monitor.store import Store

Role = Literal["viewer", "reviewer", "admin"]
TokenKind = Literal["session", "api"]
ROLES: tuple[Role, ...] = get_args(Role)  # each may do all that the one before may
PASSWORD_LENGTHS = range(8, 1025)
_NAME = re.compile(r"\w[\w.@ -]{0,63}")
_HASHER = PasswordHasher()


class User(NamedTuple):
    name: str
    role: Role

    def may(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)


LOCAL_USER = User("local", "admin")  # whoever is at this machine, while there are no accounts


def user_name(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().casefold()


class Accounts:
    def __init__(self, store: Store) -> None:
        self._store = store

    def exist(self) -> bool:
        with self._store.reading() as connection:
            return connection.scalar(select(t.users.c.name).limit(1)) is not None

    def listing(self) -> list[dict[str, Any]]:
        own = (t.tokens.c.user_name == t.users.c.name, t.tokens.c.kind == "api")
        tokens = select(func.count()).where(*own).scalar_subquery().label("tokens")
        query = select(*t.users.c["name", "role", "added_at"], tokens).order_by(t.users.c.name)
        with self._store.reading() as connection:
            return [row._asdict() for row in connection.execute(query)]

    def add(self, name: str, role: Role, password: str) -> None:
        if not _NAME.fullmatch(name := user_name(name)):
            raise InputError(
                Message("a user's name is up to 64 letters, digits, spaces and . _ - @")
            )
        row = {
            "role": role,
            "password_hash": _hashed(password),
            "added_at": self._store.clock.now(),
        }
        with self._store.writing() as connection:
            if not add_if_new(connection, t.users, name=name, **row):
                raise InputError(Message('there is already a user called "{name}"', name=name))

    def remove(self, name: str) -> None:
        with self._store.writing() as connection:
            connection.execute(delete(t.users).filter_by(name=_known(connection, name)))

    def set_role(self, name: str, role: Role) -> None:
        with self._store.writing() as connection:
            connection.execute(
                update(t.users).filter_by(name=_known(connection, name)), {"role": role}
            )

    def set_password(self, name: str, password: str) -> None:
        """Signs the user out everywhere."""
        hashed = {"password_hash": _hashed(password)}
        with self._store.writing() as connection:
            name = _known(connection, name)
            connection.execute(update(t.users).filter_by(name=name), hashed)
            connection.execute(delete(t.tokens).filter_by(user_name=name, kind="session"))

    def password_matches(self, name: str, password: str) -> bool:
        """Takes as long for a name that is unknown."""
        query = select(t.users.c.password_hash).filter_by(name=user_name(name))
        with self._store.reading() as connection:
            stored = connection.scalar(query) if _NAME.fullmatch(user_name(name)) else None
        try:
            return _HASHER.verify(stored or _decoy(), unicodedata.normalize("NFKC", password))
        except VerificationError:
            return False

    def new_token(self, name: str, kind: TokenKind, lasts: timedelta | None = None) -> str:
        token, now = f"marsad_{secrets.token_urlsafe(32)}", self._store.clock.now()
        row = {"sha256": _digest(token), "kind": kind, "expires_at": now + lasts if lasts else None}
        with self._store.writing() as connection:
            connection.execute(delete(t.tokens).where(t.tokens.c.expires_at <= now))
            owned = {"user_name": _known(connection, name), "created_at": now}
            connection.execute(insert(t.tokens), row | owned)
        return token

    def holder(self, token: str, kind: TokenKind) -> User | None:
        expiry = t.tokens.c.expires_at
        query = (
            select(*t.users.c["name", "role"])
            .join(t.tokens)
            .where(t.tokens.c.sha256 == _digest(token), t.tokens.c.kind == kind)
            .where(or_(expiry.is_(None), expiry > self._store.clock.now()))
        )
        with self._store.reading() as connection:
            row = connection.execute(query).first()
        return User(*row) if row else None

    def end_session(self, token: str) -> None:
        with self._store.writing() as connection:
            connection.execute(delete(t.tokens).filter_by(sha256=_digest(token)))

    def revoke_tokens(self, name: str) -> int:
        with self._store.writing() as connection:
            own = delete(t.tokens).filter_by(user_name=_known(connection, name), kind="api")
            return connection.execute(own).rowcount


def _known(connection: Connection, name: str) -> str:
    if connection.scalar(select(t.users.c.name).filter_by(name=user_name(name))) is None:
        raise InputError(Message('there is no user called "{name}"', name=name))
    return user_name(name)


def _hashed(password: str) -> str:
    if len(password) not in PASSWORD_LENGTHS:
        shortest, longest = PASSWORD_LENGTHS[0], PASSWORD_LENGTHS[-1]
        raise InputError(
            Message(
                "a password has from {least} to {n} character",
                plural="a password has from {least} to {n} characters",
                least=shortest,
                n=longest,
            )
        )
    return _HASHER.hash(unicodedata.normalize("NFKC", password))


@cache
def _decoy() -> str:
    return _HASHER.hash(secrets.token_hex())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
