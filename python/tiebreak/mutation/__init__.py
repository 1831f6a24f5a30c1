"""The target `mutation`: does some case notice each altered instruction? See docs/mutation.md."""
