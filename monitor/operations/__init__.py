"""Keeping an installation well: backups, verification, the doctor and metrics."""
