"""Starting, confining and talking to workers."""
