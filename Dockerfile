FROM python:3.11-slim
WORKDIR /srdemo
# Graphviz measures the graphs' labels with these.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-liberation \
    && rm -rf /var/lib/apt/lists/*
# The CPU build spares a server the download of CUDA. Its dependencies come with the rest.
ARG CPU_INDEX=https://download.pytorch.org/whl/cpu
COPY requirements.txt .
RUN pip install --no-cache-dir --no-deps --index-url "$CPU_INDEX" "$(grep '^torch==' requirements.txt)"
COPY . .
# Hugging Face Spaces runs a container as user 1000.
RUN pip install --no-cache-dir -r requirements.txt \
    && useradd --create-home --uid 1000 srdemo \
    && install -d -o srdemo /data
USER srdemo
ENV SRDEMO_DATA_DIR=/data HF_HOME=/data/hub SRDEMO_CACHE_DIR=/data/cache STREAMLIT_SERVER_HEADLESS=true
VOLUME /data
EXPOSE 8501
ENTRYPOINT ["srdemo", "app", "--host", "0.0.0.0", "--port", "8501"]
