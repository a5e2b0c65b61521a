FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/stormcrow \
    && /opt/stormcrow/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/stormcrow /opt/stormcrow
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --home-dir /data --no-create-home stormcrow \
    && install --directory --owner stormcrow --mode 700 /data
ENV PATH=/opt/stormcrow/bin:$PATH PYTHONUNBUFFERED=1 STORMCROW_DATA_DIR=/data
USER stormcrow
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["stormcrow", "serve", "--host", "0.0.0.0"]
