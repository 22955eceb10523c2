"""Reference models. They use only the public interface, as an outsider's model does."""
