"""What each pupil can do, and practice for those who need it."""
