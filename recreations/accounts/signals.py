"""Signals by which other apps act on changes to an account."""

from django.dispatch import Signal

export_requested = Signal()
"""Sent with `user`: return an iterator of `archive.Entry`, for what the app keeps about them."""

export_measured = Signal()
"""Sent with `user`: return roughly the bytes that those entries are made from."""

guest_adopted = Signal()
"""Sent with `guest` and `user`: give the user what the guest made. The guest is then deleted."""

deletion_checked = Signal()
"""Sent with `user` and `obstacles`: add (address, name) for what must be handed over first."""

accounts_closed = Signal()
"""Sent with `keys`, in the transaction that closes those accounts: remove any other way in."""

user_deleting = Signal()
"""Sent with `user`, before the account is deleted. Raise Forbidden to prevent it."""
