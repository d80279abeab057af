"""The child process that crawls, and the further ones that read pages for it."""
