"""For maintainers: rewrite the list of Neo4j's jars that ships with the package. Needs Maven.

python scripts/resolve_jars.py 5.26.30 5.24.0
"""

import argparse
import hashlib
import subprocess
import tempfile
from pathlib import Path

LIST = Path(__file__).parents[1] / "cooc_graph" / "store" / "server" / "jars.sha256"
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>cooc-graph</groupId><artifactId>server</artifactId><version>0</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{neo4j}</version></dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>{browser}</version>
    </dependency>
  </dependencies>
</project>
"""


def resolve(neo4j: str, browser: str, folder: Path) -> list[str]:
    """One line for each jar of the runtime class path, in its order: the SHA-256 and the path in the repository."""
    repository, class_path = folder / "repository", folder / "class-path"
    (folder / "pom.xml").write_text(POM.format(neo4j=neo4j, browser=browser))
    options = {
        "maven.repo.local": repository,
        "mdep.outputFile": class_path,
        "mdep.pathSeparator": ",",
        "includeScope": "runtime",
    }
    flags = [f"-D{name}={value}" for name, value in options.items()]
    subprocess.run(
        ["mvn", "-B", "-q", "--strict-checksums", "dependency:build-classpath", *flags], cwd=folder, check=True
    )
    jars = map(Path, class_path.read_text().strip().split(","))
    return [f"{hashlib.sha256(jar.read_bytes()).hexdigest()}  {jar.relative_to(repository).as_posix()}" for jar in jars]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("neo4j", help="The version of org.neo4j:neo4j.")
    parser.add_argument("browser", help="The version of org.neo4j.client:neo4j-browser.")
    versions = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        lines = resolve(versions.neo4j, versions.browser, Path(folder).resolve())
    LIST.write_text("\n".join(lines) + "\n")
    print(f"Wrote {len(lines)} jars to {LIST}")


if __name__ == "__main__":
    main()
