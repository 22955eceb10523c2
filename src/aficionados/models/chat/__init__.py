"""Chat models as readers: one on a server (`chat:URL`), or one run here (`chat:NAME`)."""
