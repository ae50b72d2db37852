FROM python:3.11-slim
WORKDIR /srdemo
# Graphviz measures the graphs' labels with these.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-liberation \
    && rm -rf /var/lib/apt/lists/*
# The CPU build spares a server the download of CUDA.
RUN pip install --no-cache-dir torch==2.13.0 --index-url https://download.pytorch.org/whl/cpu
COPY . .
RUN pip install --no-cache-dir -r requirements.txt \
    && useradd --create-home srdemo \
    && install -d -o srdemo /data
USER srdemo
ENV SRDEMO_DATA_DIR=/data HF_HOME=/data/hub STREAMLIT_SERVER_HEADLESS=true
VOLUME /data
EXPOSE 8501
ENTRYPOINT ["srdemo", "app", "--host", "0.0.0.0", "--port", "8501"]
