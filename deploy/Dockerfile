# Built from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim

COPY pyproject.toml constraints.txt README.md LICENSE /build/
COPY src /build/src
RUN pip install --no-cache-dir -c /build/constraints.txt "/build[postgres,discord]" \
    && useradd --system --create-home --home-dir /data dantian

USER dantian
ENV DANTIAN_DB=/data/campaigns.db
VOLUME /data
EXPOSE 8642
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8642/api/v1/health')"]
ENTRYPOINT ["dantian"]
CMD ["serve", "--host", "0.0.0.0"]
