"""Play by post: blocks to paste into a thread, and the audit of a saved one."""
