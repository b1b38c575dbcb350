"""Everything that Topout keeps on disk."""
