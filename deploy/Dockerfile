# From the checkout's root: docker build --file deploy/Dockerfile --tag backseat .
FROM python:3.13-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY deploy/build_hook.py deploy/
COPY bot bot
COPY engine engine
COPY data data
COPY migrations migrations
RUN python -m venv /opt/backseat \
 && HATCH_BUILD_HOOK_ENABLE_MYPYC=true \
    /opt/backseat/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin backseat \
 && install --directory --owner backseat --mode 700 /var/lib/backseat
COPY --from=build /opt/backseat /opt/backseat
# The default database and the backups are then in /var/lib/backseat.
ENV PATH=/opt/backseat/bin:$PATH XDG_DATA_HOME=/var/lib BACKSEAT_HTTP_PORT=8471
USER 10001
WORKDIR /var/lib/backseat
VOLUME /var/lib/backseat
HEALTHCHECK --start-period=1m CMD ["python", "-c", "import os, urllib.request as u; u.urlopen(f'http://127.0.0.1:{os.environ[\"BACKSEAT_HTTP_PORT\"]}/ready')"]
ENTRYPOINT ["backseat"]
CMD ["run"]
