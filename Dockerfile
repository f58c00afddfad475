FROM python:3.14-slim

# `cpu` leaves out several GB of CUDA libraries. For a GPU, name the CUDA build that its driver supports.
ARG TORCH_BACKEND=cpu
ENV UV_SYSTEM_PYTHON=1 UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1
WORKDIR /source

# The libraries first, so that a change to Hustings does not install them again.
COPY pyproject.toml constraints.txt ./
RUN pip install --no-cache-dir uv \
    && uv pip install --torch-backend "$TORCH_BACKEND" --constraint constraints.txt --requirement pyproject.toml
COPY . .
RUN uv pip install --no-deps . \
    && useradd --create-home --uid 1000 hustings \
    && install --directory --owner hustings --mode 700 /workspace /cache

USER hustings
WORKDIR /workspace
ENV HUSTINGS_HOME=/workspace HUSTINGS_CACHE=/cache DAGSTER_HOME=/workspace/dagster DAGSTER_DISABLE_TELEMETRY=1
CMD ["hustings", "--help"]
