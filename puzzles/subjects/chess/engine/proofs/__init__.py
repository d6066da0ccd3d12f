"""Problems on a board of any shape, each answered by a construction or by a proof that is drawn."""
