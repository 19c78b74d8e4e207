FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip -pl src/cli -am package

FROM eclipse-temurin:17-jre
COPY --from=build /build/target/lib /opt/multitap/lib
COPY bin /opt/multitap/bin
COPY config /opt/multitap/config
ENV PATH=/opt/multitap/bin:$PATH
# The first run makes the archive of classes that speeds up the later ones.
RUN multitap --version
USER 10001:10001
ENTRYPOINT ["multitap"]
CMD ["run"]
