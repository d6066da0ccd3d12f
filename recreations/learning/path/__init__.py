"""The learner's path: each subject's units, in order."""
