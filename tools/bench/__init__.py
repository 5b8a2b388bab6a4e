"""`make bench`: each piece of work beside its peers, interleaved in one run."""
