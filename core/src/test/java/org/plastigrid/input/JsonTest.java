package org.plastigrid.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.annotations.SerializedName;
import java.time.DayOfWeek;
import org.junit.jupiter.api.Test;
import org.plastigrid.evaluation.Metric;

class JsonTest {
    private static final Gson GSON = Json.createBuilder().create();

    private record Annotated(@SerializedName("ranked_by") Metric metric) {}

    private record Unannotated(int rowCount) {}

    @Test
    void writesDeclaredNamesAndKeys() {
        assertThat(GSON.toJson(new Annotated(Metric.TRAIN_MSE))).isEqualTo("{\"ranked_by\":\"train_mse\"}");
    }

    @Test
    void rejectsNamesThatWouldDeriveFromIdentifiers() {
        assertThatThrownBy(() -> GSON.toJson(new Unannotated(1)))
                .hasMessageContaining("rowCount has no @SerializedName");
        assertThatThrownBy(() -> GSON.toJson(DayOfWeek.MONDAY)).isInstanceOf(ClassCastException.class);
    }
}
