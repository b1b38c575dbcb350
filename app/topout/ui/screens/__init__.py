"""The screens. They reach one another through `routes`."""
