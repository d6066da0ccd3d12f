"""Working through a sheet on one's own, outside any class."""
