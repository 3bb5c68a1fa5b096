package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a result directory with DuckDB. Queries name its tables in upper case. */
record ResultTables(Path directory) {
    List<Map<String, Object>> query(String sql) throws SQLException {
        // The glob includes hidden files, so that a stray file fails the query.
        String resolved = sql;
        for (String table : List.of("runs", "summary", "comparisons", "effects")) {
            resolved = resolved.replace(
                    table.toUpperCase(Locale.ROOT), "read_parquet('" + directory + "/" + table + "/*')");
        }
        List<Map<String, Object>> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(resolved)) {
            while (result.next()) {
                Map<String, Object> row = new LinkedHashMap<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.put(result.getMetaData().getColumnName(column), result.getObject(column));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    double queryNumber(String sql) throws SQLException {
        return ((Number) query(sql).get(0).values().iterator().next()).doubleValue();
    }

    List<Map<String, Object>> readRuns() throws SQLException {
        return query("select * exclude (train_seconds) from RUNS order by config_id, seed, fold");
    }

    List<Map<String, Object>> readSummary() throws SQLException {
        return query("select * from SUMMARY");
    }

    /** Counts the stored runs, and asserts that none is duplicated. */
    long countDistinctRuns() throws SQLException {
        double distinct = queryNumber("select count(distinct (config_id, seed, fold)) from RUNS");
        assertThat(queryNumber("select count(*) from RUNS")).isEqualTo(distinct);
        return (long) distinct;
    }

    /** {@code version} may omit the patch number. */
    void assertWrittenBySpark(String version) {
        assertThat(directory.resolve("manifest.json")).content().contains("\"spark_version\": \"" + version);
    }

    /** Compares bit for bit, except for timings. */
    void assertSameAs(ResultTables expected) throws SQLException {
        assertThat(readRuns()).isNotEmpty().isEqualTo(expected.readRuns());
        assertThat(readSummary()).isNotEmpty().isEqualTo(expected.readSummary());
        for (String sql : List.of("from COMPARISONS", "from EFFECTS")) {
            assertThat(query(sql)).isEqualTo(expected.query(sql));
        }
    }
}
