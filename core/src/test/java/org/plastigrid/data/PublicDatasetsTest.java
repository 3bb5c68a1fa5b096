package org.plastigrid.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.evaluation.Protocol;

/** Unmodified public data sets. The expected counts are from their publishers' descriptions. */
class PublicDatasetsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            thesis/breast-cancer-wisconsin.data       | ignore: 1                             |  699 |    9 |  16 | {2=458, 4=241}
            thesis/australian.dat                     | categorical: [1, 4-6, 8, 9, 11, 12]   |  690 |   14 |   0 | {0=383, 1=307}
            thesis/wine.data                          | target: 1                             |  178 |   13 |   0 | {1=59, 2=71, 3=48}
            qsar/biodeg.csv                           |                                       | 1055 |   41 |   0 | {NRB=699, RB=356}
            qsar/qsar_fish_toxicity.csv               |                                       |  908 |    6 |   0 | REGRESSION
            signals/GunPoint_TRAIN.txt                | target: 1                             |   50 |  150 |   0 | {1=24, 2=26}
            signals/GunPoint_TEST.txt                 | target: 1                             |  150 |  150 |   0 | {1=76, 2=74}
            kohonen/ex1.dat                           |                                       | 1962 |   20 |   0 | #=478
            kohonen/ex2.dat                           |                                       | 1962 |   20 |   0 | F=1,
            kohonen/ex.dat                            |                                       | 3840 |    5 |   0 | UNLABELLED
            formats/iris.arff                         |                                       |  150 |    4 |   0 | Iris-virginica=50}
            formats/labor.arff                        |                                       |   57 |   16 | 326 | {bad=20, good=37}
            formats/autompg.arff                      |                                       |  398 |    7 |   6 | REGRESSION
            formats/medical.arff                      | ignore: 1450-1493                     |  978 | 1449 |   0 | CLASSIFICATION
            formats/heart_scale                       |                                       |  270 |   13 |   0 | {-1=150, 1=120}
            formats/cabrito.csv                       |                                       |   32 |    6 |   0 | REGRESSION
            formats/SomervilleHappinessSurvey2015.csv | target: D                             |  143 |    6 |   0 | {0=66, 1=77}
            formats/wdbc-kaggle-data.csv              | target: diagnosis                     |  569 |   30 |   0 | {B=357, M=212}
            formats/kohkiloyeh.xlsx                   |                                       |  100 |    5 |   0 | {no=32, yes=68}
            """)
    void matchesPublishedDescription(
            String file, String keys, int rowCount, int featureCount, int missingCount, String expectedSummary) {
        DatasetMetadata actual = SampleData.loadDataset(SampleData.getPublicFile(file), keys == null ? "" : keys)
                .getMetadata();

        assertThat(List.of(actual.rowCount(), actual.inputCount(), (int) actual.missingCellCount()))
                .containsExactly(rowCount, featureCount, missingCount);
        assertThat(actual.task() + " " + actual.classCounts()).contains(expectedSummary);
    }

    @Test
    void excludesRowNamesDescriptionsAndTargetCopies() {
        DatasetMetadata actual = SampleData.loadDataset(
                        SampleData.getPublicFile("formats/usda-grp-nomiss.csv"), "target: FdGrp_Desc")
                .getMetadata();

        assertThat(actual.rowCount()).isEqualTo(1836);
        assertThat(actual.schema().getFields(Schema.Role.UNUSED))
                .map(Schema.Field::name)
                .containsExactly("column_1", "NDB_No", "FdGrp_CD", "Shrt_Desc");
        assertThat(actual.notes()).anySatisfy(note -> assertThat(note).contains("a copy of the target", "FdGrp_CD"));
    }

    @Test
    void readsNumericLookingNominalsAsCategories() {
        Schema schema = SampleData.loadDataset(SampleData.getPublicFile("formats/autompg.arff"), "")
                .getSchema();

        assertThat(schema.fields())
                .filteredOn(Schema.Field::categorical)
                .map(Schema.Field::name)
                .containsExactly("cylinders", "model", "origin");
    }

    @Test
    void acceptsSingleRowClassWithTestFile() {
        Protocol protocol = SampleData.createProtocol(SampleData.getPublicFile("kohonen/ex1.dat"), "test: ex2.dat", "");

        assertThat(protocol.getShape())
                .isEqualTo(new DatasetShape(Task.CLASSIFICATION, 20, 0, 20, 1962, DatasetShape.InputKind.NUMBERS));
        assertThat(protocol.split(new RandomStreams(1, 1)).test()).hasSize(1962);
    }
}
