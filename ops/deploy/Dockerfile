# Build it in an unpacked release: docker compose -f deploy/compose.yaml up --build
FROM eclipse-temurin:21-jre
RUN useradd --system --uid 10001 --home-dir /data steward && install -d -o steward -m 700 /data
COPY . /opt/steward
RUN /opt/steward/bin/tune
ENV PATH=/opt/steward/bin:$PATH STEWARD_HOME=/data
USER 10001
VOLUME /data
HEALTHCHECK --interval=60s --start-period=60s CMD ["steward", "status"]
ENTRYPOINT ["steward"]
CMD ["serve"]
