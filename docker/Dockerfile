# The cooc-graph command. Build from the repository's root: docker build -f docker/Dockerfile -t cooc-graph .
FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir "/source[all]" && rm -r /source && install -d -m 1777 /cache /files

# Compiled kernels and Neo4j's jars go to /cache, which any user can write.
ENV HOME=/cache NUMBA_CACHE_DIR=/cache/numba
USER 1000:1000
WORKDIR /files
ENTRYPOINT ["cooc-graph"]
CMD ["--help"]
